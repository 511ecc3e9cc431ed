"""How far the results depend on the missing values being like the observed ones."""
