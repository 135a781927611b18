"""Start an installed `upcard` from an empty folder, and play one round on it."""

import os
import re
import subprocess
import sys
import tempfile

import requests
from bs4 import BeautifulSoup


def play(url):
    browser = requests.Session()
    browser.trust_env = False

    def fetch(path, data=None):
        reply = browser.request("POST" if data else "GET", url + path, data=data, timeout=60)
        reply.raise_for_status()
        return reply

    def table(data=None):
        return BeautifulSoup(fetch("/play/", data).text, "html.parser")

    page = table()
    for _ in range(3):
        form = {field["name"]: field["value"] for field in page.select(".controls [type=hidden]")}
        button = page.select_one("[value=deal], [value=decline], [value=stand]")
        page = table(form | {"move": button["value"]})
        if page.select(".outcome"):
            break
    assert page.select(".outcome"), "the round did not end"
    print(page.select_one(".message").text, "Balance:", page.select_one("#balance").text)

    for path in {"/", "/guide/", "/strategy/", *re.findall(r'"(/static/[^"#]+)', str(page))}:
        fetch(path)


with tempfile.TemporaryDirectory() as folder:
    server = subprocess.Popen(
        [sys.argv[1], "--bind", "127.0.0.1:0"],
        cwd=folder,
        env=os.environ | {"UPCARD_DATA": f"{folder}/data"},
        stdout=subprocess.PIPE,
        text=True,
    )
    try:
        play(re.search(r"http://[\d.:]+", server.stdout.readline())[0])
    finally:
        server.terminate()
        server.wait()
