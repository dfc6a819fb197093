"""The person's side of the studio: what their hand does, and what the page's panels show."""
