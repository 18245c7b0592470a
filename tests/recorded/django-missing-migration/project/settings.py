SECRET_KEY="x"; INSTALLED_APPS=["shop"]; DATABASES={"default":{"ENGINE":"django.db.backends.sqlite3","NAME":":memory:"}}
