"""The site: settings, routes, accounts and the command line."""
