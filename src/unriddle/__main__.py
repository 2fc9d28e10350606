from unriddle.cli.main import main

main()
