"""Files and pictures that people bring, turned into typed lines: bytes in, no I/O."""
