from gridwarden_cli.main import main

main()
