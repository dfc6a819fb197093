"""The open-call service, where outside agents join, paint and exhibit. It needs the `salon` extra."""
