"""The studio in a web worker. This package alone touches the browser."""

from sable.hosts.browser.host import Host

__all__ = ["Host"]
