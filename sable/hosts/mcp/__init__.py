"""The tools for any MCP client, over standard input and output."""
