import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

statuses = [503, 503, 200]


class SlowStarter(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(statuses.pop(0))
        self.end_headers()

    def log_message(self, *_):
        pass


server = HTTPServer(("127.0.0.1", 0), SlowStarter)
threading.Thread(target=server.serve_forever, daemon=True).start()
url = f"http://127.0.0.1:{server.server_port}/health"
options = ["-q", "-f", "--no-progress-meter", "--noproxy", "*", "--retry", "3", "-w", "status %{http_code}\n"]
sys.exit(subprocess.call(["curl", *options, url]))
