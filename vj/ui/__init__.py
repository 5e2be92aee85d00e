"""What is on the screen and in the terminal while vj runs."""
