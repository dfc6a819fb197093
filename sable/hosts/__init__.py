"""The places where the studio runs. Each supplies what the engine leaves out, such as a clock."""
