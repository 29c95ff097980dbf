"""What the compiled code is written with: typed records, four-wide vectors, and the two compile decorators."""
