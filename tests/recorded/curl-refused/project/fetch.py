import socket
import subprocess
import sys

# A port that is bound and not listening refuses connections, and nobody else can take it.
with socket.socket() as closed:
    closed.bind(("127.0.0.1", 0))
    print("Checking that the shop is up", flush=True)
    url = f"http://127.0.0.1:{closed.getsockname()[1]}/health"
    sys.exit(subprocess.call(["curl", "-q", "-fsS", "--noproxy", "*", url]))
