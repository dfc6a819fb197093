"""Everything that is stored or handed on: files, links, autosaves, the gallery, pictures and animations."""
