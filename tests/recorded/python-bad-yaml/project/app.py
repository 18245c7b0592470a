import yaml
yaml.safe_load(open("conf/shop.yml"))
