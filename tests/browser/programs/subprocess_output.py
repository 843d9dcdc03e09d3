# advice: system
import subprocess

print(subprocess.check_output(["echo", "tide"], text=True))
