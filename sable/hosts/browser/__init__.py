"""The studio in a web worker. This package alone touches the browser."""
