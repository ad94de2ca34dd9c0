"""The server's address, for commands that print a link while another process serves."""

from django.conf import settings

FILE = settings.DATA_DIR / "address"


def remember(address: str) -> None:
    FILE.write_text(address)


def link_to(path: str) -> str:
    last_served = ""
    if FILE.exists():
        last_served = FILE.read_text()
    return (settings.SITE_URL or last_served or "http://127.0.0.1:8000") + path
