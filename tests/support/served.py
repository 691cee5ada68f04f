"""`tarry serve` on loopback, and people who come to it."""

import json
import re
import subprocess
import sys
from html import unescape

import httpx


class Served:
    def __init__(self, *flags):
        self.flags, self.port = flags, 0
        self.start()

    def start(self):
        """Again, it is on the same port."""
        command = [sys.executable, "-m", "tarry", "serve", "--json", "--port", str(self.port)]
        self.process = subprocess.Popen([*command, *self.flags], stdout=subprocess.PIPE)
        told = json.loads(self.process.stdout.readline())
        self.url, self.link = told["url"], told["link"]
        self.port = int(self.url.rpartition(":")[2])

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()


class Visitor(httpx.Client):
    """A browser with no script. With no link, it is a stranger's."""

    def __init__(self, served, link=None):
        super().__init__(
            base_url=served.url, headers={"Origin": served.url}, trust_env=False, verify=False
        )
        self.timeout, self.token = 60, ""
        if link:
            assert self.post(link).status_code == 303
            self.token = field(self.get("/", follow_redirects=True).text, "token") or field(
                self.get(re.search(r'href="(/g/[^"#]+)', self.get("/").text)[1]).text, "token"
            )

    def do(self, game, command, *arguments, files=None, fields=None, **options):
        form = {"token": self.token, "command": command, **(fields or {})}
        form |= {f"arg{at}": one for at, one in enumerate(arguments)}
        form |= {f"o.{name}": "yes" if one is True else one for name, one in options.items()}
        return self.post(f"/g/{game}/do", data=form, files=files)


def field(page, name):
    found = re.search(f'name="{re.escape(name)}" value="([^"]*)"', page)
    return unescape(found[1]) if found else ""
