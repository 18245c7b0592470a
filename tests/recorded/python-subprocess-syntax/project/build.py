import subprocess

subprocess.run(["python", "generate.py"], check=True)
