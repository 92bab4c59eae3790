"""Writers for M.U.G.E.N's file formats."""
