"""How often each system repeats the engine task's write, after a kill and after a double click."""
