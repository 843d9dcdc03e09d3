# arguments: --city "São Luís" 'it'\''s' "" a\ b "say \"hi\"" '$HOME'
import argparse

parser = argparse.ArgumentParser()
parser.add_argument("--city")
parser.add_argument("words", nargs="*")
print(parser.prog, parser.parse_args())
