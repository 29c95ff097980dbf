"""The shipped skills, as XML."""
