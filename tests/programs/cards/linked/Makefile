game: main.o cards.o
	$(CXX) -o game main.o cards.o
