"""The rules and the players again, slowly and plainly, sharing no code with the product.

A card is a string such as "QS".
"""
