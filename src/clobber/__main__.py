from clobber.cli.main import main

main()
