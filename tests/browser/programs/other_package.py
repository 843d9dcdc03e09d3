# advice: module
import yaml

print(yaml.safe_load("tide: high"))
