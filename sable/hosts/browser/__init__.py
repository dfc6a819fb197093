"""The studio in a web worker. This package alone touches the browser."""

from sable.hosts.browser.dispatch import Host

__all__ = ["Host"]
