"""One module for each subcommand of `unriddle`. Each defines a Click command named `command`."""
