"""Each earlier version of the stored formats, and how it becomes the present one."""
