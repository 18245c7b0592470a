replicas: two
