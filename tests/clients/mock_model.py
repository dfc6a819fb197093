"""A model that makes a fixed series of tool calls, in the streaming dialect of whichever API is asked."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def anthropic(turn, call):
    usage = {"input_tokens": 0, "output_tokens": 0}
    yield {
        "type": "message_start",
        "message": {"id": turn, "type": "message", "role": "assistant", "content": [], "usage": usage},
    }
    if call:
        name = call[0] if call[0] == "ToolSearch" else f"mcp__sable__{call[0]}"
        opening = {"type": "tool_use", "id": turn, "name": name, "input": {}}
        rest = {"type": "input_json_delta", "partial_json": json.dumps(call[1])}
    else:
        opening, rest = {"type": "text", "text": ""}, {"type": "text_delta", "text": "Finished."}
    yield {"type": "content_block_start", "index": 0, "content_block": opening}
    yield {"type": "content_block_delta", "index": 0, "delta": rest}
    yield {"type": "content_block_stop", "index": 0}
    yield {
        "type": "message_delta",
        "delta": {"stop_reason": "tool_use" if call else "end_turn"},
        "usage": usage,
    }
    yield {"type": "message_stop"}


def openai(turn, call):
    if call:
        name = {"namespace": "mcp__sable", "name": call[0]}
        item = {"type": "function_call", "call_id": turn, "arguments": json.dumps(call[1])} | name
    else:
        item = {
            "type": "message",
            "role": "assistant",
            "content": [{"type": "output_text", "text": "Finished."}],
        }
    yield {"type": "response.output_item.done", "item": item}
    yield {"type": "response.completed", "response": {"id": turn}}


def google(_turn, call):
    part = (
        {"functionCall": {"name": f"mcp_sable_{call[0]}", "args": call[1]}} if call else {"text": "Finished."}
    )
    yield {"candidates": [{"finishReason": "STOP", "content": {"role": "model", "parts": [part]}}]}


@contextmanager
def mock_model(dialect, calls):
    """Give the model's address, and a list that fills with the requests in which it was offered tools."""
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            request, call = json.loads(self.rfile.read(int(self.headers["Content-Length"]))), None
            if request.get("tools") and "count_tokens" not in self.path:
                call = calls[len(requests)] if calls[len(requests) :] else None
                requests.append(request)
            self.send_response(200)
            self.send_header("Content-Type", "text/event-stream")
            self.end_headers()
            for event in dialect(f"turn_{len(requests)}", call):
                name = f"event: {event['type']}\n" if "type" in event else ""
                self.wfile.write(f"{name}data: {json.dumps(event)}\n\n".encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", requests
        server.shutdown()
