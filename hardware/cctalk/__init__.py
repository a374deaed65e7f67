"""The host's side of ccTalk. Only `port_thread` does any I/O; the rest is handed its clock."""
