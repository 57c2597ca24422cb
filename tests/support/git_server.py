"""Serves the git repositories of the current folder on loopback, until its input ends.

It prints three ports: HTTPS with server.pem and the login ada:secret, a proxy to that one port
which logs to proxy.log, and one that accepts and never answers.
"""

import base64
import os
import select
import socket
import ssl
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

LOGIN = "Basic " + base64.b64encode(b"ada:secret").decode()


class Git(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def body(self):
        if "Transfer-Encoding" not in self.headers:
            return self.rfile.read(int(self.headers.get("Content-Length", 0)))
        chunks = []
        while not chunks or chunks[-1]:
            chunks.append(self.rfile.read(int(self.rfile.readline(), 16) + 2)[:-2])
        return b"".join(chunks)

    def answer(self, status, headers, body=b""):
        self.send_response(status)
        for name, value in {**headers, "Content-Length": len(body)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def do_GET(self):
        request = self.body()
        if self.headers["Authorization"] != LOGIN:
            return self.answer(401, {"WWW-Authenticate": 'Basic realm="recipes"'})
        path, _, query = self.path.partition("?")
        variables = dict(
            os.environ, GIT_PROJECT_ROOT=os.getcwd(), GIT_HTTP_EXPORT_ALL="1", PATH_INFO=path,
            REMOTE_USER="ada", QUERY_STRING=query, REQUEST_METHOD=self.command,
            CONTENT_TYPE=self.headers.get("Content-Type", ""))
        reply = subprocess.check_output(["git", "http-backend"], input=request, env=variables)
        head, _, body = reply.partition(b"\r\n\r\n")
        headers = dict(line.split(": ", 1) for line in head.decode().split("\r\n"))
        self.answer(int(headers.pop("Status", "200")[:3]), headers, body)

    do_POST = do_GET


class Proxy(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_CONNECT(self):
        with open("proxy.log", "a") as log:
            print(self.path, file=log)
        with socket.create_connection(git.server_address) as far:
            self.send_response(200)
            self.end_headers()
            ends = {far: self.connection, self.connection: far}
            while True:
                ready = select.select(ends, [], [])[0][0]
                if not (data := ready.recv(65536)):
                    break
                ends[ready].sendall(data)
        self.close_connection = True


git = ThreadingHTTPServer(("127.0.0.1", 0), Git)
tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
tls.load_cert_chain("server.pem", "server.key")
git.socket = tls.wrap_socket(git.socket, server_side=True)
proxy = ThreadingHTTPServer(("127.0.0.1", 0), Proxy)
silent = socket.create_server(("127.0.0.1", 0))
for server in (git, proxy):
    threading.Thread(target=server.serve_forever, daemon=True).start()
print(git.server_port, proxy.server_port, silent.getsockname()[1], flush=True)
sys.stdin.read()
