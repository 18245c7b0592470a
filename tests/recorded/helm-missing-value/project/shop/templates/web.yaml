kind: Deployment
image: {{ .Values.image.tag }}
