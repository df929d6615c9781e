"""The skirmish game under Free Fall: step dice and alternating activations."""
