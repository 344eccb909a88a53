"""What every request passes through: who asks, what they sent, and how they are refused."""
