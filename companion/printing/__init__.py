"""Full-size art for a ship's faces, as a PDF."""
