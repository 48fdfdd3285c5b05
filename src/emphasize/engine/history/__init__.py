"""What `apply` marked, kept outside the user's files so that it can be taken back."""
