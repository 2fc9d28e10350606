"""From what a user gave, to a result. Every front end comes in here.

Reading a paste, inferring the length, the boards, the mode or the secret, and opening stored files
happen once, in this package. A front end only passes its arguments in, and draws what comes out.
"""
