from django.urls import path
def boom(r): raise RuntimeError("till closed")
urlpatterns=[path("boom", boom, name="boom")]
