"""Red Dog for Card Cabinet: will a third card fall between the first two?"""
