"""Enough of Discord's API and gateway, on loopback, for the real discord.py to connect to."""

import asyncio
import json
import os
import sys
from itertools import count

from aiohttp import web

TOKEN = "zq.the.token"
USER = {"id": "1", "username": "Tarry", "discriminator": "0", "avatar": None}
PERSON = USER | {"id": "7", "username": "gm"}
SERVER, CHANNEL = 100, 200
START = """
import sys, discord, yarl
discord.http.Route.BASE = "http://127.0.0.1:{port}"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL("ws://127.0.0.1:{port}/gateway")
from tarry.cli.main import run
sys.argv[1:] = ["bot"]
run()
"""


def _json(data, status=200, **headers):
    headers = {"Content-Type": "application/json", **headers}
    return web.Response(body=json.dumps(data), status=status, headers=headers)


class FakeDiscord:
    def __init__(self):
        self.posts, self.replies, self.callbacks = {}, [], []  # the posts by nonce
        self.repeats = 0  # posts that were dropped, as their nonce had been seen
        self.faults = []  # for each of the next posts: a status, or "hang" once it is taken
        self.gateway, self.connections, self.ids = None, 0, count(1000)

    async def __aenter__(self):
        app = web.Application()
        app.router.add_get("/gateway", self._gateway)
        app.router.add_route("*", "/{path:.*}", self._rest)
        self.runner = web.AppRunner(app, shutdown_timeout=0.1)
        await self.runner.setup()
        await web.TCPSite(self.runner, "127.0.0.1", 0).start()
        self.port, self.bots = self.runner.addresses[0][1], []
        return self

    async def __aexit__(self, *raised):
        for bot in self.bots:
            if bot.returncode is None:
                bot.kill()
            await bot.communicate()
        await self.runner.cleanup()

    async def bot(self, token=TOKEN):
        command = [sys.executable, "-c", START.format(port=self.port)]
        told = {
            "stderr": asyncio.subprocess.PIPE,
            "env": os.environ | {"TARRY_DISCORD_TOKEN": token},
        }
        self.bots.append(await asyncio.create_subprocess_exec(*command, **told))
        return self.bots[-1]

    def _message(self, content):
        return {
            "id": str(next(self.ids)), "channel_id": str(CHANNEL), "author": USER, "type": 0,
            "content": content, "attachments": [], "embeds": [], "edited_timestamp": None,
            "pinned": False, "mention_everyone": False, "tts": False,
        }  # fmt: skip

    async def _rest(self, request):
        path = request.path
        if path.startswith("/interactions/"):
            self.callbacks.append((await request.json())["type"])
            return _json({"interaction": {"id": path.split("/")[2], "type": 2}})
        if path.startswith("/webhooks/"):
            self.replies.append((await request.json())["content"])
            return _json(self._message(self.replies[-1]))
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            return _json({"message": "401: Unauthorized", "code": 0}, 401)
        if path == "/users/@me":
            return _json(USER)
        if path == "/oauth2/applications/@me":
            flags = {"bot_public": False, "bot_require_code_grant": False, "verify_key": ""}
            return _json(
                {"id": "1", "name": "", "description": "", "icon": None, "owner": USER} | flags
            )
        if path.endswith("/commands"):
            return _json([])
        fault, sent = self.faults.pop(0) if self.faults else None, await request.json()
        if isinstance(fault, int):
            return _json({"message": "no", "retry_after": 0.2, "global": False}, fault, Via="1.1")
        assert sent["allowed_mentions"] == {"parse": []} and sent["enforce_nonce"]
        self.repeats += sent["nonce"] in self.posts
        self.posts.setdefault(sent["nonce"], sent["content"])
        if fault == "hang":
            await asyncio.sleep(60)
        return _json(self._message(sent["content"]))

    async def _gateway(self, request):
        await (socket := web.WebSocketResponse()).prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 40_000}})
        async for message in socket:
            if (op := message.json()["op"]) in (2, 6):
                self.gateway, self.connections = socket, self.connections + 1
                ready = {"user": USER, "guilds": [], "session_id": "s"}
                ready["resume_gateway_url"] = f"ws://127.0.0.1:{self.port}/gateway"
                await self._dispatch(*(("READY", ready) if op == 2 else ("RESUMED", {})))
        return socket

    async def _dispatch(self, name, data):
        await self.gateway.send_json({"op": 0, "t": name, "s": next(self.ids), "d": data})

    async def slash(self, name, *options, kind=2):
        member = {"user": PERSON, "roles": [], "flags": 0, "permissions": "0"}
        await self._dispatch("INTERACTION_CREATE", {
            "id": str(next(self.ids)), "application_id": "1", "type": kind, "token": "t",
            "version": 1, "guild_id": str(SERVER), "member": member, "attachment_size_limit": 1,
            "channel": {"id": str(CHANNEL), "type": 0, "name": "ferry", "position": 0},
            "data": {"id": "5", "name": name, "type": 1, "options": list(options)},
        })  # fmt: skip


async def until(is_so):
    async with asyncio.timeout(40):
        while not is_so():
            await asyncio.sleep(0.02)
