from streamref.cli import main

main(prog_name="streamref")
