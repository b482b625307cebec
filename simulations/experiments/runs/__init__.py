"""What a trial draws, and the proof's quantities as they are read off it."""
