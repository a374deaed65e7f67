"""A ccTalk bus whose devices keep their own books, to check the cabinet's against."""
