"""Find, install and run the nginx that the salon's tests put in front of it."""

import shutil
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tooling.programs import find_program, install_debian_package, is_root_on_debian

HOW_TO_PROVIDE = "Put `nginx` on PATH, or set SABLE_NGINX to its path."

# One process, which stays the user who started it and writes only in its own folder.
_CONFIGURATION = """
daemon off;
master_process off;
pid nginx.pid;
events {}
http {
    access_log off;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    scgi_temp_path scgi;
    uwsgi_temp_path uwsgi;
    server {
        listen 127.0.0.1:%d ssl;
        ssl_certificate server.pem;
        ssl_certificate_key server.pem;
        %s
    }
}
"""


def find_nginx() -> str | None:
    """The path of nginx, which is also looked for where Debian keeps it, off a user's PATH."""
    return find_program("SABLE_NGINX", "nginx") or shutil.which("/usr/sbin/nginx")


def ensure_nginx() -> None:
    """Install Debian's nginx if there is none and apt may be used. Elsewhere its tests skip."""
    if not find_nginx() and is_root_on_debian():
        install_debian_package("nginx")


@contextmanager
def running_nginx(nginx: str, folder: Path, port: int, locations: str) -> Iterator[None]:
    """Serve `locations` over TLS on loopback, with the key and certificate in `folder`/server.pem."""
    (folder / "nginx.conf").write_text(_CONFIGURATION % (port, locations), encoding="utf-8")
    with subprocess.Popen([nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            while not _is_listening(port):
                if process.poll() is not None:
                    raise RuntimeError("nginx did not start.")
                time.sleep(0.05)
            yield
        finally:
            process.kill()


def _is_listening(port: int) -> bool:
    with suppress(ConnectionError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False
