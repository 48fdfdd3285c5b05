"""What only the review page calls. It changes with the page, and is no part of the API."""
