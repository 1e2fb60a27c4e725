"""What stands between the web server and Django: it reads bodies, picks lanes and holds event streams open."""
