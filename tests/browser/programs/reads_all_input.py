# input: one two
# input: três
import sys

print(input().split(), sys.stdin.read(), sys.stdin.isatty())
try:
    input("More? ")
except EOFError:
    sys.exit("No more input.")
