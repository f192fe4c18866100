"""What any request needs: who sent it, what it holds, and whether it is let in."""
