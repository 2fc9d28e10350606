"""What people type and save."""
