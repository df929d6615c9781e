"""The stronger bots. They weigh each choice by its odds, in one unit: a figure put out."""
