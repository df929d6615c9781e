"""Will this magnet hold on this sheet, and will the sensor under it notice?"""
