"""A static host on loopback, which serves one folder under a sub-path."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from tests.support.game import ROOT

WITHIN = "/games/tarry/"
PARTS = ROOT / ".ci" / "parts"  # where .ci/run keeps what the pocket is built from


class Handler(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        self.server.asked.append(path)
        return super().translate_path(
            path.removeprefix(WITHIN) if path.startswith(WITHIN) else "/-"
        )

    def copyfile(self, source, target):
        cut = self.server.cuts and self.path.endswith(self.server.cuts)
        target.write(source.read(1000 if cut else -1))

    def log_message(self, *said):
        pass


class Hosted(ThreadingHTTPServer):
    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), partial(Handler, directory=folder))
        self.asked, self.cuts = [], ""
        self.url = f"http://127.0.0.1:{self.server_port}{WITHIN}"
        Thread(target=self.serve_forever, daemon=True).start()

    def stop(self):
        self.shutdown()
        self.server_close()
