from aac_app.cli import main

main()
